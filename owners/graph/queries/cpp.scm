; Read after c.scm.
(class_specifier name: (type_identifier) @type body: (_))
(function_definition
  declarator: (function_declarator
    declarator: [(field_identifier) @function (qualified_identifier name: (identifier) @function)]))
(call_expression function: (qualified_identifier name: (identifier) @calls))
