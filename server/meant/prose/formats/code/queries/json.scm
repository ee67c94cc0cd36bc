(comment) @comment
(string) @data

(pair
  key: (_) @_key (#match? @_key "^\"(title|summary|description|markdownDescription)\"$")
  value: (string) @description)
