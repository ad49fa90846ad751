/* Runs a fuzz target on each file of a folder, so that samples and past findings are tests. */
#include <dirent.h>
#include <stdint.h>
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int main(void) {
    static uint8_t data[1 << 16];
    DIR *folder = opendir(SAMPLES "/" TARGET);
    size_t replayed = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        char path[4096];
        (void)snprintf(path, sizeof path, "%s/%s/%s", SAMPLES, TARGET, entry->d_name);
        FILE *file = entry->d_name[0] == '.' ? NULL : fopen(path, "rb");
        if (!file)
            continue;
        puts(path);
        LLVMFuzzerTestOneInput(data, fread(data, 1, sizeof data, file));
        replayed++;
        (void)fclose(file);
    }
    if (folder)
        closedir(folder);
    return replayed == 0;
}
