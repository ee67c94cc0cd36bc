import pytest

from prose.reading import check

CASES = {
    "blocks": (
        "<!DOCTYPE zq><h1>On teh</h1><ul><li>one\n two<li>three</ul>",
        "On teh ¶ one two ¶ three",
    ),
    "inline elements": ('un<b>believ</b>able <a href="zq>">teh</a>', "unbelievable teh"),
    "entities": ("caf&eacute; isn&rsquo;t&nbsp;teh &zq; co&shy;op", "café isn’t teh □ coop"),
    "code": ("Run <code>zq <b>zq</b></code> or <svg><svg></svg>zq</svg> teh", "Run □ or □ teh"),
    "scripts": ('<script>zq("<script>")</script>teh<style>zq{}</style><PRE>zq</PRE>', "teh"),
    "icon": ('Press <img src="zq"> on teh', "Press □ on teh"),
    "comment": ("one <!-- zq\n\n<p> --> teh", "one teh"),
    "attributes": ('<img src="zq" alt="teh logo"><input placeholder=\'Name\'>', "teh logo ¶ Name"),
    "opted out": (
        'A <i lang="la">zq</i> teh<p translate="no">zq</p><p lang="en">Yes',
        "A □ teh ¶ Yes",
    ),
    "templates": ("{% zq %}A {{ zq }} <?php zq ?> teh {# zq #}", "A □ □ teh"),
    "maths": (r"If \(zq\) or $$zq$$ teh", "If □ or □ teh"),
    "a stray bracket": ("If a < b then teh", "If a < b then teh"),
    "front matter": ("---\nzq: zq\ntitle: On teh\n---\n<p>In teh</p>", "On teh ¶ In teh"),
    "description": (
        '<meta name="description" content="On teh"><meta name=zq content="zq">',
        "On teh",
    ),
    "blocks in a script": ("<script>\n<p>zq\n<div>zq</script>\n<p>teh", "teh"),
}


@pytest.mark.parametrize("construct", CASES)
def test_reads_the_prose_beside(construct):
    check("html", *CASES[construct])
