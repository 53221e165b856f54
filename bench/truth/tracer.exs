# Prints who calls what in the `.ex` files under the current folder, as the compiler reports it. It needs Elixir 1.18.
# Compiling runs the project's macros.
defmodule Tracer do
  @remote [:remote_function, :remote_macro, :imported_function, :imported_macro]

  def trace({kind, meta, module, name, arity}, env) when kind in @remote, do: note({module, name, arity}, meta, env)
  def trace({kind, meta, name, arity}, env) when kind in [:local_function, :local_macro], do: note({env.module, name, arity}, meta, env)

  def trace({:on_module, _, _}, %{module: module} = env) do
    for {name, arity} <- Module.definitions_in(module),
        {:v1, _, head, clauses} = Module.get_definition(module, {name, arity}) do
      lines = Enum.uniq([head[:line] | for({meta, _, _, _} <- clauses, do: meta[:line])])
      :ets.insert(:found, {:declared, {module, name, arity}, Path.relative_to_cwd(env.file), lines})
    end

    :ok
  end

  def trace(_, _), do: :ok

  defp note(callee, meta, env) do
    :ets.insert(:found, {:call, callee, Path.relative_to_cwd(env.file), meta[:line]})
    :ok
  end
end

:ets.new(:found, [:duplicate_bag, :public, :named_table])
Code.put_compiler_option(:tracers, [Tracer])
Code.put_compiler_option(:ignore_module_conflict, true)
files = Path.wildcard("**/*.ex")
{:ok, _, _} = Kernel.ParallelCompiler.compile(files, return_diagnostics: true)

sources = Map.new(files, &{&1, &1 |> File.read!() |> String.split("\n") |> List.to_tuple()})
# What a macro generates is not written anywhere.
written? = fn file, line, name ->
  lines = sources[file] || {}
  line in 1..tuple_size(lines)//1 and elem(lines, line - 1) =~ ~r/(?<!\w)#{Regex.escape(to_string(name))}/
end

calls = Enum.group_by(:ets.lookup(:found, :call), &elem(&1, 1), fn {_, _, file, line} -> %{file: file, line: line} end)

# A function with defaults is several to the compiler, all on one line.
declarations =
  for({_, {_, name, _} = id, file, [first | _] = lines} <- :ets.lookup(:found, :declared), written?.(file, first, name), do: {id, file, lines})
  |> Enum.group_by(fn {{_, name, _}, file, [first | _]} -> {name, file, first} end)
  |> Enum.map(fn {{name, file, _}, arities} ->
    lines = Enum.flat_map(arities, &elem(&1, 2))
    callers = for {id, _, _} <- arities, site <- calls[id] || [], written?.(site.file, site.line, name), do: site
    callers = Enum.reject(callers, &(&1.file == file and &1.line == hd(lines) and length(arities) > 1))
    %{name: name, kind: "method", file: file, lines: lines, endLine: Enum.max(lines), callers: callers, dispatch: []}
  end)

# A call in a quoted block is bound only where the block is used. `use` is a call that does not spell its callee.
unbound =
  for file <- files,
      {:quote, _, [_ | _] = block} <- file |> File.read!() |> Code.string_to_quoted!() |> Macro.prewalker(),
      {callee, _, args} when is_list(args) <- Macro.prewalker(block),
      name = with({:., _, [_, name]} <- callee, do: name),
      is_atom(name),
      do: "#{file}:#{name}"

unbound = unbound ++ Enum.map(files, &"#{&1}:__using__")
IO.puts(JSON.encode!(%{declarations: declarations, unbound: unbound, checked: files}))
