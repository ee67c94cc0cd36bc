(jsx_text) @text
(jsx_attribute (string) @attribute)
(jsx_attribute (property_identifier) @_name (_) @data (#match? @_name "^(class|.*[cC]lassName|d)$"))
