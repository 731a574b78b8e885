// Numbers are spelt out from tables of string literals, and from a literal that a test chooses.
#include <stdio.h>

enum { N = 100, WIDTH = 24 };

static const char *const units[] = {"", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"};
static const char tens[][8] = {"", "ten", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"};

static int append(char *text, int length, const char *word) {
    while (*word)
        text[length++] = *word++;
    return length;
}

int main(void) {
    static char names[N][WIDTH];
    int letters = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        int length = append(names[i], 0, tens[i / 10]);
        length = append(names[i], length, i > 10 && i % 10 ? "-" : "");
        length = append(names[i], length, units[i % 10]);
        letters += length;
        names[i][length] = '/';
        names[i][length + 1] = "0123456789abcdef"[i % 16];
    }

    for (int i = 0; i < N; i++)
        puts(names[i]);
    printf("%d letters\n", letters);
    return 0;
}
