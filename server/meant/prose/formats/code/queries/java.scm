[(line_comment) (block_comment)] @comment
(string_literal) @string
(character_literal) @data

(class_declaration name: (_) @name)
(record_declaration name: (_) @name)
(interface_declaration name: (_) @name)
(enum_declaration name: (_) @name)
(enum_constant name: (_) @name)
(method_declaration name: (_) @name)
(variable_declarator name: (_) @name)
(formal_parameter name: (_) @name)
