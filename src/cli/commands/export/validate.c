/* Checks standard input against the problem's script: as an input or, if JUDGES_OUTPUT is defined, as
   an answer to the input that the first argument names. It needs gridspin on the PATH. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* THE PROBLEM */

enum { BROKEN = 2, VALID = 42, INVALID = 43 };

int main(int argc, char **argv) {
    FILE *script = tmpfile();
    if (!script || fputs(SCRIPT, script) < 0 || fseek(script, 0, SEEK_SET) != 0) {
        perror("a temporary file");
        return BROKEN;
    }
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(script));

    pid_t child = fork();
    if (child == 0) {
#ifdef JUDGES_OUTPUT
        char feedback[4096];
        snprintf(feedback, sizeof feedback, "%s/judgemessage.txt", argc > 3 ? argv[3] : ".");
        if (argc > 3 && freopen(feedback, "w", stderr)) {
            execlp("gridspin", "gridspin", "validate", DEFINES "--answer=/dev/stdin", "--", path, argv[1], (char *)NULL);
        }
#else
        (void)argc, (void)argv;
        execlp("gridspin", "gridspin", "validate", DEFINES path, "/dev/stdin", (char *)NULL);
#endif
        perror("gridspin");
        _exit(BROKEN);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) > 1) {
        return BROKEN;
    }
    return WEXITSTATUS(status) == 0 ? VALID : INVALID;
}
