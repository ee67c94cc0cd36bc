(comment) @comment
(string) @string
[(heredoc_body) (regex) (string_array) (subshell) (uninterpreted)] @data

(method name: (identifier) @name)
(singleton_method name: (identifier) @name)
(class name: (constant) @name)
(module name: (constant) @name)
(method_parameters (identifier) @name)
(block_parameters (identifier) @name)
(optional_parameter name: (_) @name)
(keyword_parameter name: (_) @name)
(assignment left: [(identifier) (constant) (instance_variable)] @name)
