/* Answers by running the problem's script. It needs gridspin on the PATH. */
#include <stdio.h>
#include <unistd.h>

/* THE PROBLEM */

int main(void) {
    execlp("gridspin", "gridspin", "run", "--threads=1", DEFINES "-e", SCRIPT, (char *)NULL);
    perror("gridspin");
    return 1;
}
