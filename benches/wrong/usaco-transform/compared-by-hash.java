// Mistake (collision), line 23: squares are compared by hash code, in which all cells of a rising diagonal weigh the same.
import java.util.*;

public class Main {
  static char[][] moved(char[][] square, boolean mirror) {
    int n = square.length;
    char[][] result = new char[n][n];
    for (int r = 0; r < n; r++)
      for (int c = 0; c < n; c++) result[r][c] = mirror ? square[r][n - 1 - c] : square[n - 1 - c][r];
    return result;
  }

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int n = in.nextInt();
    char[][] square = new char[n][], after = new char[n][];
    for (int r = 0; r < n; r++) square[r] = in.next().toCharArray();
    for (int r = 0; r < n; r++) after[r] = in.next().toCharArray();
    Map<Integer, Integer> codes = new HashMap<>();
    for (int code : new int[] {6, 1, 2, 3, 4, 5, 5, 5}) {
      if (code == 4)
        square = moved(square, true);
      codes.merge(Arrays.deepHashCode(square), code, Math::min);
      square = moved(square, false);
    }
    System.out.println(codes.getOrDefault(Arrays.deepHashCode(after), 7));
  }
}
