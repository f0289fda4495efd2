(function_definition
  declarator: [
    (function_declarator declarator: (identifier) @function)
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @function))
    (pointer_declarator (pointer_declarator (function_declarator declarator: (identifier) @function)))])
(preproc_function_def name: (_) @function)
(struct_specifier name: (type_identifier) @type body: (_))
(union_specifier name: (type_identifier) @type body: (_))
(enum_specifier name: (type_identifier) @type body: (_))
(type_definition declarator: (type_identifier) @type)
(call_expression function: [(identifier) @calls (field_expression field: (field_identifier) @calls)])
(type_identifier) @references
(preproc_include path: (_) @imports)
