// Package formula parses arithmetic over named values and writes it as OpenCL C.
package formula

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/isomath/isomath/internal/catalogue"
)

// MaxBytes bounds a formula's length, and with it the time that a device compiler takes.
const MaxBytes = 4096

// A Formula is a parsed expression.
type Formula struct {
	Root *Node
	// Names are its variables and Functions the catalogue functions that it calls, in order of first use.
	Names, Functions []string
}

// A Node is a number, a variable or an operation.
type Node struct {
	Number, Name string
	// Op is an operator, one of the exact functions, or a catalogue name.
	Op   string
	Args []*Node
}

// exact lists the functions that need no tables because IEEE 754 defines them, and how many arguments each takes.
var exact = map[string]int{"sqrt": 1, "abs": 1, "fma": 3}

// Call returns the formula f(x, parameters…).
func Call(f catalogue.Function) *Formula {
	call := &Formula{Root: &Node{Op: f.Name}, Names: []string{"x"}, Functions: []string{f.Name}}
	for _, p := range f.Params {
		call.Names = append(call.Names, p.Name)
	}
	for _, name := range call.Names {
		call.Root.Args = append(call.Root.Args, &Node{Name: name})
	}
	return call
}

// Parse reads a formula in Go's syntax. An error gives the column.
func Parse(text string) (*Formula, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("%d bytes is more than the limit of %d", len(text), MaxBytes)
	}
	p := &reader{fset: token.NewFileSet()}
	// Go would end the expression at a line break.
	e, err := parser.ParseExprFrom(p.fset, "", strings.NewReplacer("\n", " ", "\r", " ").Replace(text), 0)
	if err != nil {
		return nil, err
	}
	if p.Root = p.node(e); p.err != nil {
		return nil, p.err
	}
	if len(p.Names) > MaxNames {
		return nil, fmt.Errorf("%d names are more than the limit of %d", len(p.Names), MaxNames)
	}
	return &p.Formula, nil
}

type reader struct {
	Formula
	fset *token.FileSet
	err  error // the first
}

func (r *reader) fail(at token.Pos, format string, args ...any) *Node {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %s", r.fset.Position(at), fmt.Sprintf(format, args...))
	}
	return nil
}

func note(list *[]string, name string) {
	if !slices.Contains(*list, name) {
		*list = append(*list, name)
	}
}

func (r *reader) node(e ast.Expr) *Node {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return r.node(e.X)
	case *ast.Ident:
		note(&r.Names, e.Name)
		return &Node{Name: e.Name}
	case *ast.BasicLit:
		if _, err := strconv.ParseFloat(e.Value, 64); err != nil || e.Kind == token.INT && len(e.Value) > 1 && e.Value[0] == '0' {
			return r.fail(e.Pos(), "%s is not a decimal or hexadecimal floating-point number in range", e.Value)
		}
		return &Node{Number: e.Value}
	case *ast.UnaryExpr:
		switch e.Op {
		case token.ADD:
			return r.node(e.X)
		case token.SUB:
			return &Node{Op: "-", Args: []*Node{r.node(e.X)}}
		}
		return r.fail(e.Pos(), "there is no unary %s", e.Op)
	case *ast.StarExpr:
		return r.fail(e.Pos(), "there is no power operator; write x*x, or exp(y*log(x))")
	case *ast.BinaryExpr:
		if !slices.Contains([]token.Token{token.ADD, token.SUB, token.MUL, token.QUO}, e.Op) {
			return r.fail(e.OpPos, "there is no operator %s; the operators are + - * /", e.Op)
		}
		return &Node{Op: e.Op.String(), Args: []*Node{r.node(e.X), r.node(e.Y)}}
	case *ast.CallExpr:
		if name, ok := e.Fun.(*ast.Ident); ok && !e.Ellipsis.IsValid() {
			return r.call(name, e.Args)
		}
	}
	return r.fail(e.Pos(), "a formula has only numbers, names, + - * / and calls such as j0(x)")
}

func (r *reader) call(name *ast.Ident, args []ast.Expr) *Node {
	n := &Node{Op: strings.ToLower(name.Name)}
	want, isExact := exact[n.Op]
	if !isExact {
		f, err := catalogue.Find(name.Name)
		if err != nil {
			return r.fail(name.Pos(), "%v, sqrt, abs, fma", err)
		}
		if f.Complex {
			return r.fail(name.Pos(), "%s is complex, and a formula is real", name.Name)
		}
		n.Op, want = f.Name, f.Args()
		note(&r.Functions, f.Name)
	}
	if len(args) != want {
		return r.fail(name.Pos(), "%s takes %d arguments, not %d", name.Name, want, len(args))
	}
	for _, arg := range args {
		n.Args = append(n.Args, r.node(arg))
	}
	return n
}
