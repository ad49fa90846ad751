#include "explore/explore.h"
#include "session.h"

#include <signal.h>

const command *const COMMANDS[] = {&CHECK_COMMAND, &CONVERT_COMMAND, &REACH_COMMAND,
                                   EXPLORE_COMMANDS &LOGICS_COMMAND, NULL};

int main(int count, char **words) {
    /* A closed pipe or a file past its size limit is an error like a full disk. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    session s = session_open(arguments_parse(count, words));
    exit_status status = s.arguments.command->run(&s);
    session_close(&s);
    return (int)status;
}
