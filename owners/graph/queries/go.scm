(function_declaration name: (_) @function)
(method_declaration name: (_) @function)
(type_spec name: (_) @type)
(call_expression function: [(identifier) @calls (selector_expression field: (_) @calls)])
(type_identifier) @references
(import_spec path: (_) @imports)
