-- gridspin for Neovim 0.10 or later. The server is `gridspin` on the PATH, or `vim.g.gridspin_path`.

vim.filetype.add({ extension = { spin = "gridspin" } })

---@param buffer integer
local function set_up(buffer)
  local options = vim.bo[buffer]
  options.commentstring = "# %s"
  options.expandtab = true
  options.shiftwidth = 2
  options.softtabstop = 2

  local path = vim.g.gridspin_path or "gridspin"
  if vim.fn.executable(path) == 0 then
    vim.notify_once(path .. " was not found: put it on the PATH, or set g:gridspin_path", vim.log.levels.WARN)
    return
  end
  vim.lsp.start({ name = "gridspin", cmd = { path, "lsp" } }, { bufnr = buffer })
  vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
end

vim.api.nvim_create_autocmd("FileType", {
  group = vim.api.nvim_create_augroup("gridspin", {}),
  pattern = "gridspin",
  callback = function(event)
    set_up(event.buf)
  end,
})
