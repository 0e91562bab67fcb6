// The right version.
#include <stdio.h>

char teeth[4][9];
int turned[4];

int tooth(int gear, int place) { return teeth[gear][(place - turned[gear] + 800) % 8] == '1'; }

int main(void) {
  int turns, score = 0;
  for (int g = 0; g < 4; g++) scanf("%8s", teeth[g]);
  scanf("%d", &turns);
  while (turns--) {
    int gear, way[4] = {0};
    scanf("%d", &gear);
    scanf("%d", &way[--gear]);
    for (int g = gear; g > 0 && tooth(g - 1, 2) != tooth(g, 6); g--) way[g - 1] = -way[g];
    for (int g = gear; g < 3 && tooth(g, 2) != tooth(g + 1, 6); g++) way[g + 1] = -way[g];
    for (int g = 0; g < 4; g++) turned[g] += way[g];
  }
  for (int g = 0; g < 4; g++) score += tooth(g, 0) << g;
  printf("%d\n", score);
}
