[(line_comment) (block_comment)] @comment
[(string_literal) (raw_string_literal)] @string
(char_literal) @data

(function_item name: (_) @name)
(function_signature_item name: (_) @name)
(struct_item name: (_) @name)
(enum_item name: (_) @name)
(enum_variant name: (_) @name)
(trait_item name: (_) @name)
(type_item name: (_) @name)
(const_item name: (_) @name)
(static_item name: (_) @name)
(macro_definition name: (_) @name)
(field_declaration name: (_) @name)
(parameter pattern: (identifier) @name)
(let_declaration pattern: (identifier) @name)
(tuple_pattern (identifier) @name)
