/* Checks standard input against the problem's script. It needs gridspin on the PATH. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* THE PROBLEM */

enum { BROKEN = 2, VALID = 42, INVALID = 43 };

int main(void) {
    FILE *script = tmpfile();
    if (!script || fputs(SCRIPT, script) < 0 || fseek(script, 0, SEEK_SET) != 0) {
        perror("a temporary file");
        return BROKEN;
    }
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(script));

    pid_t child = fork();
    if (child == 0) {
        execlp("gridspin", "gridspin", "validate", DEFINES path, "/dev/stdin", (char *)NULL);
        perror("gridspin");
        _exit(BROKEN);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) > 1) {
        return BROKEN;
    }
    return WEXITSTATUS(status) == 0 ? VALID : INVALID;
}
