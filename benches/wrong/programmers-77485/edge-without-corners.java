// Mistake (too-small), line 10: the edge has room for four sides of 98 cells, and none for the corners of the largest rectangle.
import java.util.*;

public class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in).useDelimiter("\\D+");
    int n = in.nextInt(), m = in.nextInt();
    int[] cells = new int[n * m];
    Arrays.setAll(cells, i -> i + 1);
    int[] edge = new int[4 * 98];
    StringJoiner out = new StringJoiner(",", "[", "]");
    while (in.hasNextInt()) {
      int a = in.nextInt() - 1, b = in.nextInt() - 1, c = in.nextInt() - 1, d = in.nextInt() - 1;
      int length = 0;
      for (int x = b; x < d; x++) edge[length++] = a * m + x;
      for (int y = a; y < c; y++) edge[length++] = y * m + d;
      for (int x = d; x > b; x--) edge[length++] = c * m + x;
      for (int y = c; y > a; y--) edge[length++] = y * m + b;
      int carried = cells[edge[length - 1]], least = carried;
      for (int i = 0; i < length; i++) {
        int next = cells[edge[i]];
        cells[edge[i]] = carried;
        carried = next;
        least = Math.min(least, carried);
      }
      out.add(String.valueOf(least));
    }
    System.out.println(out);
  }
}
