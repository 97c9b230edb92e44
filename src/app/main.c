#include <stdio.h>

int main(void) { return puts("somelife " SL_VERSION) < 0; }
