# gridspin repl
