// Package amd64 writes kernels as Go assembly for AVX2 and FMA: a vector loop,
// and a scalar function from the same instructions on one lane.
package amd64

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/isomath/isomath/internal/kernelc/flat"
	"github.com/isomath/isomath/internal/kernelc/mach"
)

// vectorBytes is the size of a YMM register.
const vectorBytes = 32

// A File is an assembly file being written. Its functions share one pool of constants.
type File struct {
	importPath string
	text       bytes.Buffer
	data       bytes.Buffer
	pool       map[[4]uint64]string
}

// NewFile returns an empty file of the given package.
func NewFile(importPath string) *File {
	return &File{importPath: importPath, pool: map[[4]uint64]string{}}
}

// Bytes returns the file's content, to go after a header.
func (f *File) Bytes() []byte {
	var b bytes.Buffer
	b.WriteString("#include \"textflag.h\"\n")
	b.Write(f.text.Bytes())
	if len(f.pool) > 0 {
		b.WriteString("\n#define QUADS(at, a, b, c, d) DATA pool<>+(at)(SB)/8, $a; DATA pool<>+(at+8)(SB)/8, $b; " +
			"DATA pool<>+(at+16)(SB)/8, $c; DATA pool<>+(at+24)(SB)/8, $d\n#define SPLAT(at, a) QUADS(at, a, a, a, a)\n\n")
		b.Write(f.data.Bytes())
		fmt.Fprintf(&b, "GLOBL pool<>(SB), RODATA|NOPTR, $%d\n", vectorBytes*len(f.pool))
	}
	return b.Bytes()
}

// constant returns the memory operand of a whole vector. Instructions then take it with no broadcast.
func (f *File) constant(quads [4]uint64) string {
	if f.pool[quads] == "" {
		at := vectorBytes * len(f.pool)
		f.pool[quads] = fmt.Sprintf("pool<>+%d(SB)", at)
		if q := quads[0]; quads == [4]uint64{q, q, q, q} {
			fmt.Fprintf(&f.data, "SPLAT(%d, %#x)\n", at, q)
		} else {
			fmt.Fprintf(&f.data, "QUADS(%d, %#x, %#x, %#x, %#x)\n", at, q, quads[1], quads[2], quads[3])
		}
	}
	return f.pool[quads]
}

// Scalar adds func name(x, params… E) E, where E is the kernel's real or complex type.
func (f *File) Scalar(name string, fn *flat.Func) {
	s := newSelector(f, fn, false)
	size, parts := fn.Precision.Bytes(), len(fn.Results)
	operand := func(name string, at, part int) string {
		if parts == 2 {
			name += [2]string{"_real", "_imag"}[part]
		}
		return fmt.Sprintf("%s+%d(FP)", name, at+part*size)
	}
	for part := range parts {
		s.inputs = append(s.inputs, s.op("VMOVS? "+operand("x", 0, part)+", {out}"))
	}
	for i, name := range fn.Params {
		s.params = append(s.params, operand(name, size*(1+i), 0))
	}
	s.values(fn.Body)
	result := (size*(parts+len(fn.Params)) + 7) &^ 7
	for part, v := range fn.Results {
		s.effect("VMOVS? {0}, "+operand("ret", result, part), s.value(v))
	}
	body, slots := mach.Allocate(s.target(func(i int) string { return fmt.Sprintf("%d(SP)", 16*i) }), s.list)
	f.function(name, 16*slots, result+size*parts, append(body, "RET"))
}

func (f *File) function(name string, frame, args int, body []string) {
	// A small frame fits the space that Go guarantees, so it needs no stack check.
	flags := "0"
	if frame <= 320 {
		flags = "NOSPLIT"
	}
	fmt.Fprintf(&f.text, "\nTEXT ·%s(SB), %s, $%d-%d\n", name, flags, frame, args)
	for _, line := range body {
		if !strings.HasSuffix(line, ":") {
			f.text.WriteByte('\t')
		}
		f.text.WriteString(line + "\n")
	}
}
