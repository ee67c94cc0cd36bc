(comment) @comment
[(string) (raw_string)] @string
[(heredoc_body) (ansi_c_string)] @data

(function_definition name: (_) @name)
(variable_assignment name: (variable_name) @name)
