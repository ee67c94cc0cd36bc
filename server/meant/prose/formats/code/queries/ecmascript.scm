(comment) @comment
[(string) (template_string)] @string
(regex) @data
; A tagged template is in another language.
(call_expression arguments: (template_string) @data)

(function_declaration name: (_) @name)
(function_expression name: (_) @name)
(generator_function_declaration name: (_) @name)
(class_declaration name: (_) @name)
(method_definition name: (_) @name)
(variable_declarator name: (identifier) @name)
(arrow_function parameter: (_) @name)
(array_pattern (identifier) @name)
(for_in_statement left: (identifier) @name)
(assignment_expression left: (member_expression object: (this) property: (_) @name))
