; Read after javascript.scm.
(interface_declaration name: (_) @type)
(type_alias_declaration name: (_) @type)
(enum_declaration name: (_) @type)
(abstract_class_declaration name: (_) @type)
(function_signature name: (_) @function)
(method_signature name: (property_identifier) @function)
(type_identifier) @references
