(method name: (_) @function)
(singleton_method name: (_) @function)
(class name: (constant) @type)
(module name: (constant) @type)
(call method: (identifier) @calls)
(constant) @references
(call
  method: (identifier) @_loader
  arguments: (argument_list (string (string_content) @imports))
  (#any-of? @_loader "require" "require_relative"))
