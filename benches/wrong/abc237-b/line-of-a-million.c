// Mistake (too-small), line 5: a row is read into 2^20 bytes, but 100,000 numbers of ten digits take 1,100,000.
#include <stdio.h>
#include <stdlib.h>

char line[1 << 20];
int a[100000];

int main(void) {
  int h, w;
  scanf("%d %d ", &h, &w);
  for (int r = 0; r < h; r++) {
    char* at = fgets(line, sizeof line, stdin);
    for (int c = 0; c < w; c++) a[r * w + c] = strtol(at, &at, 10);
  }
  for (int c = 0; c < w; c++)
    for (int r = 0; r < h; r++) printf("%d%c", a[r * w + c], r + 1 < h ? ' ' : '\n');
}
