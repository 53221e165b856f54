// Who calls what, according to go/types. Prints the Truth that score.ts describes. Run it in the module's root.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

type site struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

type declaration struct {
	Name     string   `json:"name"`
	Kind     string   `json:"kind"`
	File     string   `json:"file"`
	Lines    []int    `json:"lines"`
	EndLine  int      `json:"endLine"`
	Callers  []site   `json:"callers"`
	Dispatch []string `json:"dispatch"`
}

type listed struct {
	ImportPath, Dir, Export string
	GoFiles                 []string
	DepOnly                 bool
}

var (
	positions    = token.NewFileSet()
	root         = must(os.Getwd())
	declarations = map[site]*declaration{}
	calls        = map[site][]site{}
	checked      = []string{}
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func siteOf(position token.Pos) site {
	at := positions.Position(position)
	path, _ := filepath.Rel(root, at.Filename)
	return site{filepath.ToSlash(path), at.Line}
}

func calleeOf(expression ast.Expr) *ast.Ident {
	switch node := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return node
	case *ast.SelectorExpr:
		return node.Sel
	case *ast.IndexExpr:
		return calleeOf(node.X)
	case *ast.IndexListExpr:
		return calleeOf(node.X)
	}
	return nil
}

func check(pkg listed, imports types.Importer) {
	var files []*ast.File
	for _, name := range pkg.GoFiles {
		file := must(parser.ParseFile(positions, filepath.Join(pkg.Dir, name), nil, 0))
		files = append(files, file)
		checked = append(checked, siteOf(file.Pos()).File)
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	must((&types.Config{Importer: imports}).Check(pkg.ImportPath, positions, files, info))
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				at, kind := siteOf(node.Name.Pos()), "function"
				if node.Recv != nil {
					kind = "method"
				}
				declarations[at] = &declaration{node.Name.Name, kind, at.File, []int{at.Line}, siteOf(node.End()).Line, []site{}, []string{}}
			case *ast.CallExpr:
				name := calleeOf(node.Fun)
				if target, ok := info.Uses[name].(*types.Func); ok {
					calls[siteOf(target.Pos())] = append(calls[siteOf(target.Pos())], siteOf(name.Pos()))
				}
			}
			return true
		})
	}
}

func main() {
	command := exec.Command("go", "list", "-mod=mod", "-export", "-deps", "-json", "./...")
	command.Stderr = os.Stderr
	exports := map[string]string{}
	imports := importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for decoder := json.NewDecoder(bytes.NewReader(must(command.Output()))); decoder.More(); {
		var pkg listed
		must(0, decoder.Decode(&pkg))
		exports[pkg.ImportPath] = pkg.Export
		if !pkg.DepOnly {
			check(pkg, imports)
		}
	}
	all := []*declaration{}
	for at, one := range declarations {
		one.Callers = append(one.Callers, calls[at]...)
		all = append(all, one)
	}
	fmt.Println(string(must(json.Marshal(map[string]any{"declarations": all, "unbound": []string{}, "checked": checked}))))
}
