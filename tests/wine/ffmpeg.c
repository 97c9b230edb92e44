// Stands in for ffmpeg.exe: copies its standard input to the file that its last argument names.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    FILE *output = fopen(argv[argc - 1] + strlen("file:"), "wb");
    if (!output) { return 1; }
    setmode(fileno(stdin), O_BINARY);
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, stdin)) > 0;) { fwrite(block, 1, size, output); }
    return fclose(output) != 0;
}
