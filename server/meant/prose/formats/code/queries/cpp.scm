(comment) @comment
(string_literal) @string
[(char_literal) (raw_string_literal)] @data
(preproc_arg) @macro

(function_declarator declarator: [(identifier) (field_identifier)] @name)
(declaration declarator: (identifier) @name)
(init_declarator declarator: (identifier) @name)
(pointer_declarator declarator: [(identifier) (field_identifier)] @name)
(array_declarator declarator: [(identifier) (field_identifier)] @name)
(parameter_declaration declarator: (identifier) @name)
(field_declaration declarator: (field_identifier) @name)
(type_definition declarator: (type_identifier) @name)
(struct_specifier name: (type_identifier) @name body: (_))
(enum_specifier name: (type_identifier) @name body: (_))
(enumerator name: (_) @name)
(preproc_def name: (_) @name)
(preproc_function_def name: (_) @name)
(class_specifier name: (type_identifier) @name body: (_))
(alias_declaration name: (_) @name)
(reference_declarator (identifier) @name)
(optional_parameter_declaration declarator: (identifier) @name)
(type_parameter_declaration (type_identifier) @name)
