"""The formats that we read, by editors' language ids and by file name."""

from dataclasses import dataclass
from pathlib import PureWindowsPath


@dataclass(frozen=True)
class Format:
    name: str
    reader: str  # A module in `formats`, imported on first use.
    language_ids: str  # Besides the name; VS Code's, Neovim's and Helix's spellings.
    files: str  # Suffixes and whole names, in lower case.
    lexer: str | None = None  # For source code: the name of its grammar, or of its Pygments lexer.

    @property
    def is_source_code(self) -> bool:
        return self.lexer is not None


def _code(name: str, language_ids: str, files: str, lexer: str | None = None) -> Format:
    return Format(name, "code.source", language_ids, files, lexer or name)


FORMATS = (
    Format("markdown", "markdown", "md pandoc", ".md .markdown .mdown .mkd"),
    Format("quarto", "markdown", "rmd rmarkdown", ".qmd .rmd"),
    Format("mdx", "mdx", "markdown.mdx", ".mdx"),
    Format("latex", "latex", "tex plaintex", ".tex .ltx .latex"),
    Format("sweave", "latex", "rsweave rnoweb noweb", ".rnw .snw"),
    Format("rd", "rd", "rhelp", ".rd"),
    Format("jupyter", "notebook", "ipynb", ".ipynb"),
    Format("restructuredtext", "rst", "rst rest", ".rst .rest"),
    Format("html", "html", "xhtml htmldjango django-html", ".html .htm .xhtml"),
    Format("typst", "typst", "typ", ".typ"),
    Format("asciidoc", "asciidoc", "adoc asciidoctor", ".adoc .asciidoc"),
    Format("org", "org", "orgmode org-mode", ".org"),
    Format(
        "git-commit",
        "commit",
        "gitcommit scminput jj jjdescription jj-commit",
        "commit_editmsg merge_msg squash_msg tag_editmsg .jjdescription",
    ),
    Format("plaintext", "plain", "text txt plain", ".txt .text readme"),
    Format("astro", "code.component", "", ".astro", "astro"),
    Format("svelte", "code.component", "", ".svelte", "svelte"),
    Format("vue", "code.component", "vue-html", ".vue", "vue"),
    _code("c", "", ".c .h", "cpp"),  # Many headers are C++, whose grammar also reads C.
    _code("clojure", "", ".clj .cljs .cljc"),
    _code("cmake", "", ".cmake cmakelists.txt"),
    _code("cpp", "cuda cuda-cpp", ".cpp .cc .cxx .hpp .hh .hxx .cu"),
    _code("csharp", "cs c-sharp c_sharp", ".cs"),
    _code("css", "", ".css"),
    _code("cython", "pyrex", ".pyx .pxd"),
    _code("dart", "", ".dart"),
    _code("dockerfile", "docker", "dockerfile containerfile .dockerfile", "docker"),
    _code("elisp", "emacs-lisp", ".el"),
    _code("elixir", "", ".ex .exs"),
    _code("elm", "", ".elm"),
    _code("erlang", "", ".erl .hrl"),
    _code("fortran", "fortranfreeform", ".f90 .f95 .f03"),
    _code("fsharp", "", ".fs .fsx"),
    _code("gettext", "po pot", ".po .pot"),
    _code("go", "", ".go"),
    _code("groovy", "", ".groovy .gradle"),
    _code("haskell", "", ".hs"),
    _code("java", "", ".java"),
    _code("javascript", "", ".js .mjs .cjs"),
    _code("javascriptreact", "jsx", ".jsx", "javascript"),
    _code("json", "jsonc", ".json"),
    _code("julia", "", ".jl"),
    _code("kotlin", "", ".kt .kts"),
    _code("lisp", "commonlisp common-lisp", ".lisp"),
    _code("lua", "", ".lua"),
    _code("makefile", "make", "makefile gnumakefile .mk"),
    _code("matlab", "octave", ""),
    _code("nim", "", ".nim"),
    _code("nix", "", ".nix"),
    _code("objective-c", "objc objective-cpp objcpp", ".mm"),
    _code("ocaml", "", ".ml .mli"),
    _code("perl", "", ".pl .pm"),
    _code("php", "", ".php"),
    _code("powershell", "ps1", ".ps1 .psm1"),
    _code("protobuf", "proto proto3", ".proto"),
    _code("python", "", ".py .pyi"),
    _code("r", "", ".r"),
    _code("ruby", "", ".rb .rake rakefile gemfile"),
    _code("rust", "", ".rs"),
    _code("scala", "", ".scala .sbt"),
    _code("scheme", "", ".scm"),
    _code("scss", "", ".scss"),
    _code("shellscript", "sh bash zsh", ".sh .bash .zsh", "bash"),
    _code("solidity", "", ".sol"),
    _code("sql", "", ".sql"),
    _code("swift", "", ".swift"),
    _code("terraform", "hcl", ".tf .hcl"),
    _code("toml", "", ".toml"),
    _code("typescript", "", ".ts .mts .cts"),
    _code("typescriptreact", "tsx", ".tsx", "tsx"),
    _code("vim", "viml", ".vim"),
    _code("yaml", "dockercompose", ".yaml .yml"),
    _code("zig", "", ".zig"),
)

_DIALECTS = {("markdown", "mdx"), ("json", "jupyter")}
_BY_ID = {key: row for row in FORMATS for key in (row.name, *row.language_ids.split())}
_BY_FILE = {key: row for row in FORMATS for key in row.files.split()}


def format_for(language_id: str | None, file_name: str | None) -> Format | None:
    """The format of a document, or None if we do not read it.

    The editor's word counts, except that it says plain text for a language that it lacks, and
    Markdown for a dialect of it.
    """
    path = PureWindowsPath((file_name or "").lower())  # It splits at both kinds of slash.
    if path.suffix == ".txt" and path.stem.startswith(("requirements", "constraints", "robots")):
        return None  # Lists for programs to read.
    by_file = _BY_FILE.get(path.name) or _BY_FILE.get(path.suffix)
    by_id = _BY_ID.get((language_id or "").lower())
    if by_id and by_file and (by_id.name == "plaintext" or (by_id.name, by_file.name) in _DIALECTS):
        return by_file
    return by_id or by_file
