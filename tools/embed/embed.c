// A build step: writes a file's bytes as a C array, NAME[], with its length as NAME_size.
#include <stdio.h>

int main(int count, char **arguments) {
    if (count != 4) {
        fputs("usage: embed NAME INPUT OUTPUT\n", stderr);
        return 2;
    }
    FILE *input = fopen(arguments[2], "rb");
    FILE *output = input ? fopen(arguments[3], "w") : NULL;
    if (!output) {
        perror(arguments[input ? 3 : 2]);
        return 1;
    }

    // Compilers read one long string many times faster than a list of numbers.
    fputs("#include <stddef.h>\n#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n", output);
    fprintf(output, "const unsigned char %s[] = \"", arguments[1]);
    size_t size = 0;
    for (int byte; (byte = getc(input)) != EOF;)
        fprintf(output, ++size % 32 ? "\\%o" : "\\%o\"\n\"", (unsigned)byte);
    fprintf(output, "\";\nconst size_t %s_size = %zu;\n", arguments[1], size);

    if (ferror(input) || ferror(output) || fclose(output) != 0) {
        perror("embed");
        return 1;
    }
    return 0;
}
