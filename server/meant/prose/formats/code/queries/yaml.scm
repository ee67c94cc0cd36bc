(comment) @comment
[(block_scalar) (double_quote_scalar) (single_quote_scalar)] @data

(_
  key: (_) @_key (#match? @_key "^[\"']?(title|summary|abstract|help|([\\w-]+[_-])?description)[\"']?$")
  value: (_ [(block_scalar) (plain_scalar) (double_quote_scalar) (single_quote_scalar)] @description))
