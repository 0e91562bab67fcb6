//! The examples that end each `--help` page. `tests/manual` runs every line.

pub const OVERVIEW: &str = "\
Examples:
  gridspin -e 'grid 3 4; turn'     # Run a line
  gridspin moves.spin -g grid.csv  # Run a script on a grid file
  gridspin solve 17406 input.txt   # Answer a contest input
  gridspin judge 17406 -- ./a.out  # Find an input that a program gets wrong
  gridspin                         # Start the REPL";

pub const RUN: &str = "\
Examples:
  gridspin run moves.spin -g grid.csv       # Run a script on a grid file
  gridspin run -e 'grid 4 4; quad' --trace  # See which cells each move takes
  gridspin run -e 'grid n n; turn' -D n=3   # Give a name its number";

pub const REPL: &str = "\
Examples:
  gridspin repl                         # Start with no grid; then try :help
  gridspin repl moves.spin -g grid.csv  # Go on from where a script ends";

pub const CHECK: &str = "\
Examples:
  gridspin check moves.spin  # It prints nothing if all is well";

pub const EXPLAIN: &str = "\
Examples:
  gridspin explain -e 'flip; turn; quad; flip'  # The shortest equivalent
  gridspin explain -e 'grid 8 8; rotate rings'  # Cycles and period";

pub const PROBLEMS: &str = "\
Examples:
  gridspin problems                    # List them
  gridspin problems 17406 > mine.spin  # Copy one, to change it";

pub const SOLVE: &str = "\
Examples:
  gridspin solve 17406 input.txt             # Print the answer
  gridspin solve 17406 input.txt --trace     # Show how it comes about
  gridspin solve 17406 --strict < input.txt  # Refuse values outside their ranges";

pub const GEN: &str = "\
Examples:
  gridspin gen 17406 --size tiny --seed 2    # Print one input
  gridspin gen 17406 --count 10 --out cases  # Write ten, with their answers";

pub const JUDGE: &str = "\
Examples:
  gridspin judge 17406 -- ./a.out                    # Run 200 generated cases
  gridspin judge 17406 --save small.in -- ./a.out    # Keep the one that fails
  gridspin judge 17406 --input input.txt -- ./a.out  # Run an input of your own";

pub const COMPLETIONS: &str = "\
Examples:
  gridspin completions bash > gridspin.bash  # Then source it from ~/.bashrc
  gridspin completions zsh > _gridspin       # Then move it to a folder on $fpath";
