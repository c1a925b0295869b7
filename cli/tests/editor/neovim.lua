-- A writer's session in Neovim. Every position is one of Neovim's own: lines from 1, bytes from 0.

local PATIENCE_MS = 60000

local function await(what, observe, wanted)
  local is_there = function() return vim.deep_equal(observe(), wanted) end
  if not vim.wait(PATIENCE_MS, is_there, 10) then
    error(("%s: wanted %s, but got %s"):format(what, vim.inspect(wanted), vim.inspect(observe())))
  end
end

local function name(buffer)
  return vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ":t")
end

local function lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

local function type_in(text)
  vim.api.nvim_buf_set_lines(0, 0, -1, true, text)
end

local function move_to(line, word)
  vim.api.nvim_win_set_cursor(0, { line, lines()[line]:find(word, 1, true) - 1 })
end

local function diagnostics()
  local marks = vim.tbl_map(function(it)
    return ("%s:%d"):format(name(it.bufnr), it.lnum + 1)
  end, vim.diagnostic.get())
  table.sort(marks)
  return marks
end

local function underlined()
  local it = vim.diagnostic.get(0)[1]
  return it and lines()[it.lnum + 1]:sub(it.col + 1, it.end_col)
end

local function floating_windows()
  return vim.tbl_filter(function(window)
    return vim.api.nvim_win_get_config(window).relative ~= ""
  end, vim.api.nvim_list_wins())
end

local function hover_has(text)
  local window = floating_windows()[1]
  local shown = window and vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
  return vim.tbl_contains(shown or {}, text)
end

local function choose_action(prefix)
  vim.ui.select = function(items, options, choose)
    choose(vim.tbl_filter(function(it) return vim.startswith(options.format_item(it), prefix) end, items)[1])
  end
  vim.lsp.buf.code_action()
end

local SENTENCE = "Every request must be logged."
local WIDE = "Été 😀! "
local CONFLICT = { "README.md:1", "SPEC.md:1", "SPEC.md:3" }

vim.cmd("edit README.md")
await("the conflict in both files", diagnostics, CONFLICT)

type_in({ "Every request must be signed." })
await("an unsaved cure", diagnostics, {})

type_in({ WIDE .. SENTENCE })
await("an unsaved relapse", diagnostics, CONFLICT)
await("the underline after wide characters", underlined, SENTENCE)

move_to(1, "logged")
vim.lsp.buf.hover()
await("the formula", function() return hover_has("∀x (Request(x) → Logged(x))") end, true)
await("a gloss", function() return hover_has("Logged: x is logged") end, true)
vim.api.nvim_win_close(floating_windows()[1], true)

vim.lsp.buf.references()
await("references", function()
  return vim.tbl_map(function(it)
    return name(it.bufnr) .. ": " .. it.text:sub(it.col)
  end, vim.fn.getqflist())
end, { "README.md: logged.", "SPEC.md: logged." })
vim.cmd("cclose")

vim.cmd("hide edit docs/SPEC.md")
move_to(1, "requests")
vim.lsp.buf.definition()
await("the definition", function()
  return name(0) .. ": " .. vim.api.nvim_get_current_line():sub(vim.fn.col("."))
end, "README.md: request must be logged.")

vim.fn.writefile({ "```entailer", "a & ~a", "```" }, "docs/new.md")
await("a file made on disk", diagnostics, { "README.md:1", "SPEC.md:1", "SPEC.md:3", "new.md:2" })
vim.fn.delete("docs/new.md")
await("a file removed from disk", diagnostics, CONFLICT)

move_to(1, "logged")
choose_action("Suppress")
await("a suppression", diagnostics, {})
assert(lines()[1]:find("entailer-ignore prose", 1, true), lines()[1])

type_in({ WIDE .. "See [the guide](docs/giude.md)." })
await("a dead link", diagnostics, { "README.md:1" })
move_to(1, "giude")
choose_action("Replace")
await("a suggestion", lines, { WIDE .. "See [the guide](docs/guide.md)." })
await("its cure", diagnostics, {})

io.stderr:write("all steps passed\n")
vim.cmd("qall!")
