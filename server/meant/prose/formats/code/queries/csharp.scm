[(comment) (documentation_comment)] @comment
[(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)] @string
(character_literal) @data

(class_declaration name: (_) @name)
(struct_declaration name: (_) @name)
(record_declaration name: (_) @name)
(interface_declaration name: (_) @name)
(enum_declaration name: (_) @name)
(enum_member_declaration name: (_) @name)
(method_declaration name: (_) @name)
(property_declaration name: (_) @name)
(variable_declarator name: (_) @name)
(parameter name: (_) @name)
