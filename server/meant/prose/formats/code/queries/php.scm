(comment) @comment
[(string) (encapsed_string)] @string
[(heredoc) (nowdoc) (text)] @data

(function_definition name: (_) @name)
(method_declaration name: (_) @name)
(class_declaration name: (_) @name)
(interface_declaration name: (_) @name)
(trait_declaration name: (_) @name)
(const_element . (name) @name)
(property_element (variable_name (name) @name))
(simple_parameter name: (variable_name (name) @name))
(assignment_expression left: (variable_name (name) @name))
