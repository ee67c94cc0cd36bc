(comment) @comment
[(interpreted_string_literal) (raw_string_literal)] @string
(rune_literal) @data
(field_declaration tag: (_) @data)

(function_declaration name: (_) @name)
(method_declaration name: (_) @name)
(method_elem name: (_) @name)
(type_spec name: (_) @name)
(field_declaration name: (_) @name)
(parameter_declaration name: (_) @name)
(const_spec name: (_) @name)
(var_spec name: (_) @name)
(short_var_declaration left: (expression_list (identifier) @name))
(range_clause left: (expression_list (identifier) @name))
