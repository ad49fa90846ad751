/* Prints the random program of a seed, for a comparison with NuSMV. */
#include "programs.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: print_program SEED\n", stderr);
        return 2;
    }
    fputs(random_program(strtoull(argv[1], NULL, 10), false), stdout);
    return 0;
}
