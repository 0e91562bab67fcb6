-- Edits a script in a real Neovim, with the set-up of grammar/neovim. `.ci/editors` runs it.

vim.g.gridspin_path = vim.env.GRIDSPIN
vim.cmd.source("grammar/neovim/plugin/gridspin.lua")
vim.cmd("filetype on")

local function eventually(what, holds)
  assert(vim.wait(20000, holds, 50), what .. ", in:\n" .. table.concat(vim.fn.getline(1, "$"), "\n"))
  print("ok: " .. what)
end

local path = vim.fn.tempname() .. ".spin"
vim.fn.writefile({ "grid 2 3", "let 칸=1", 'print "😀" 칸; trun', "shift  right by 칸" }, path)
vim.cmd.edit(path)

local column = #'print "😀" 칸; '
eventually("the error is under its word", function()
  local found = vim.diagnostic.get(0)
  return #found == 1 and found[1].lnum == 2 and found[1].col == column and found[1].end_col == column + 4
end)

vim.api.nvim_win_set_cursor(0, { 3, column })
vim.lsp.buf.code_action({ apply = true })
eventually("the quick fix mends it", function()
  return vim.fn.getline(3) == 'print "😀" 칸; turn' and #vim.diagnostic.get(0) == 0
end)

eventually("the shapes are hinted", function()
  local hints = vim.lsp.inlay_hint.get({ bufnr = 0 })
  if #hints < 2 then
    vim.lsp.inlay_hint.enable(true, { bufnr = 0 })
  end
  return #hints == 2 and hints[2].inlay_hint.label == "3 x 2"
end)

eventually("words are coloured", function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos(0, 2, column) or {}
  return #tokens == 1 and tokens[1].type == "keyword"
end)

eventually("hover draws the move", function()
  vim.lsp.buf.hover({ focus = false })
  vim.wait(200)
  local window = vim.b.lsp_floating_preview
  local lines = window and vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false) or {}
  return table.concat(lines):find("[4][1]", 1, true) ~= nil
end)

vim.api.nvim_win_set_cursor(0, { 4, #"shift  right by " })
vim.lsp.buf.definition()
eventually("a name leads to its definition", function()
  return vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 2, 4 })
end)

vim.lsp.buf.rename("steps")
eventually("a name is renamed everywhere", function()
  return vim.fn.getline(3) == 'print "😀" steps; turn'
end)

vim.lsp.buf.format({ timeout_ms = 20000 })
eventually("the script is formatted", function()
  return vim.fn.getline(2) == "let steps = 1" and vim.fn.getline(4) == "shift right by steps"
end)
