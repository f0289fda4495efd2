(function_definition name: (_) @function)
(command_name (word) @calls)
(command name: (command_name) @_loader . argument: (_) @imports (#any-of? @_loader "source" "."))
