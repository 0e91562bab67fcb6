// Mistake (too-small), line 5: the line has five bytes for each cell, but -1000 and its comma take six.
#include <stdio.h>
#include <stdlib.h>

char text[5 * 2500 + 200];
int a[2500];

int main(void) {
  int k = 0, size = 0, rows = -1;
  fgets(text, sizeof text, stdin);
  scanf("%d", &k);
  for (char *at = text; *at;) {
    char *end;
    int value = strtol(at, &end, 10);
    if (end == at) {
      rows += *at++ == '[';
    } else {
      a[size++] = value;
      at = end;
    }
  }
  for (int i = 0; i < size; i++)
    printf("%s%d", i == 0 ? "[[" : i % (size / rows) ? "," : "],[", a[(i + size - k % size) % size]);
  puts("]]");
}
