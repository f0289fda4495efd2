(method_declaration name: (_) @function)
(class_declaration name: (_) @type)
(interface_declaration name: (_) @type)
(enum_declaration name: (_) @type)
(record_declaration name: (_) @type)
(method_invocation name: (_) @calls)
(type_identifier) @references
(import_declaration (scoped_identifier) @imports)
