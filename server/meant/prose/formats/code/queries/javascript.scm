(formal_parameters (identifier) @name)
(assignment_pattern left: (identifier) @name)
(field_definition property: (_) @name)
