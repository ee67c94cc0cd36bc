(comment) @comment
(string) @string
(expression_statement . (string) @statement .)

; PLY reads its grammar from docstrings.
(function_definition
  name: (identifier) @_name (#match? @_name "^[pt]_")
  body: (block . (expression_statement (string) @data)))

(function_definition name: (identifier) @name)
(class_definition name: (identifier) @name)
(parameters (identifier) @name)
(typed_parameter (identifier) @name)
(default_parameter name: (identifier) @name)
(typed_default_parameter name: (identifier) @name)
(assignment left: (identifier) @name)
(assignment left: (attribute object: (identifier) @_self attribute: (_) @name) (#eq? @_self "self"))
(pattern_list (identifier) @name)
(for_statement left: (identifier) @name)
(for_in_clause left: (identifier) @name)
(as_pattern_target (identifier) @name)
