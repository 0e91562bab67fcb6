// Mistake (overflow), line 17: a pile's mask is built with an int shift, which wraps for 32 stones or more.
import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    StringBuilder out = new StringBuilder();
    for (int cases = in.nextInt(); cases > 0; cases--) {
      int n = in.nextInt(), m = in.nextInt();
      String[] grid = new String[n];
      for (int r = 0; r < n; r++) grid[r] = in.next();
      long[] piles = new long[m];
      for (int c = 0; c < m; c++) {
        int stones = 0;
        for (int r = 0; r <= n; r++) {
          if (r == n || grid[r].charAt(c) == 'o') {
            long pile = (1 << stones) - 1;
            piles[c] |= pile << (r - stones);
            stones = 0;
          } else if (grid[r].charAt(c) == '*') {
            stones++;
          }
        }
      }
      for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++)
          out.append(grid[r].charAt(c) == 'o' ? 'o' : (piles[c] >> r & 1) == 1 ? '*' : '.');
        out.append('\n');
      }
    }
    System.out.print(out);
  }
}
