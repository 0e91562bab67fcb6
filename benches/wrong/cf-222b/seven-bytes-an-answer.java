// Mistake (too-small), line 19: the output has seven bytes for each line, but 1000000 and its newline take eight.
import java.io.*;
import java.util.stream.IntStream;

public class Main {
  static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

  static int next() throws IOException {
    in.nextToken();
    return (int) in.nval;
  }

  public static void main(String[] args) throws IOException {
    int n = next(), m = next(), count = next(), length = 0;
    int[][] a = new int[n][m];
    for (int[] cells : a)
      for (int c = 0; c < m; c++) cells[c] = next();
    int[] row = IntStream.range(0, n).toArray(), col = IntStream.range(0, m).toArray();
    byte[] out = new byte[7 * 500_000];
    while (count-- > 0) {
      in.nextToken();
      char kind = in.sval.charAt(0);
      int x = next() - 1, y = next() - 1;
      if (kind == 'g') {
        for (byte digit : (a[row[x]][col[y]] + "\n").getBytes()) out[length++] = digit;
      } else {
        int[] order = kind == 'r' ? row : col;
        int kept = order[x];
        order[x] = order[y];
        order[y] = kept;
      }
    }
    System.out.write(out, 0, length);
    System.out.flush();
  }
}
