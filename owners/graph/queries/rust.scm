(function_item name: (_) @function)
(function_signature_item name: (_) @function)
(macro_definition name: (_) @function)
(struct_item name: (_) @type)
(enum_item name: (_) @type)
(trait_item name: (_) @type)
(type_item name: (_) @type)
(const_item name: (_) @value)
(static_item name: (_) @value)
(call_expression
  function: [
    (identifier) @calls
    (field_expression field: (field_identifier) @calls)
    (scoped_identifier name: (identifier) @calls)])
(macro_invocation macro: (identifier) @calls)
(type_identifier) @references
(use_declaration argument: [(identifier) @imports (scoped_identifier) @imports (scoped_use_list path: (_) @imports)])
(mod_item name: (_) @imports !body)
