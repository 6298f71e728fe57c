package amd64

import (
	"fmt"
	"math"
	"math/bits"
	"strings"

	"github.com/isomath/isomath/internal/kernelc/flat"
	"github.com/isomath/isomath/internal/kernelc/ir"
	"github.com/isomath/isomath/internal/kernelc/mach"
)

// laneRegisters hold the offset of each lane's row from the table's start, which is in BX.
var laneRegisters = [8]string{"AX", "R8", "R9", "R10", "R11", "R12", "R13", "R14"}

// rowState is what has been done on the current path to read tables.
type rowState struct {
	pointed *flat.Value // the row that the general registers point to
	words   map[rowWord]*mach.Value
}

type rowWord struct {
	row   *flat.Value
	index int
}

// word returns one word of each lane's row. Gather instructions would take twice as long as any of these ways.
func (s *selector) word(row *flat.Value, index int) *mach.Value {
	t := row.Table
	switch {
	case !s.vector:
		s.point(row)
		return s.op(fmt.Sprintf("VMOVS? %d(BX), {out}", index*s.precision.Bytes()))
	case s.permutes(t):
		return s.permute(row, index)
	}
	if s.rows.words[rowWord{row, index}] == nil {
		// Take a whole vector from each row while it lasts, and then halves, the last of which may overlap.
		n := s.lanes()
		first := index / n * n
		if first+n > t.Width {
			if n /= 2; t.Width < n {
				ir.Refuse(t.Pos, "a row of %s is less than the 16 bytes that vector code loads at once", t.Name)
			}
			first = min(index/n*n, t.Width-n)
		}
		for i, v := range s.transpose(row, first, n) {
			s.rows.words[rowWord{row, first + i}] = v
		}
	}
	return s.rows.words[rowWord{row, index}]
}

func (s *selector) permutes(t *ir.Table) bool { return s.single() && t.Rows() <= 16 }

// permute looks up a float32 column that fits in one or two vectors.
func (s *selector) permute(row *flat.Value, index int) *mach.Value {
	t, i := row.Table, row.Args[0]
	if i.Op == ir.And && i.Args[1].Op == flat.Const && i.Args[1].Number == 15 {
		i = i.Args[0] // only those bits are looked at
	}
	at := s.value(i)
	eight := func(first int) *mach.Value {
		var quads [4]uint64
		for i := range min(8, t.Rows()-first) {
			quads[i/2] |= uint64(math.Float32bits(float32(t.Words[(first+i)*t.Width+index]))) << (32 * (i % 2))
		}
		return s.binary("VPERMPS", at, s.pooled(quads))
	}
	if t.Rows() <= 8 {
		return eight(0)
	}
	upper := rowWord{row, -1}
	if s.rows.words[upper] == nil {
		s.rows.words[upper] = s.op("VPSLLD $28, {0}, {out}", at)
	}
	return s.op("VBLENDVPS {0}, {2}, {1}, {out}", s.rows.words[upper], eight(0), eight(8))
}

// transpose loads n words from each lane's row, a whole vector or half of one, and returns a vector for each word.
func (s *selector) transpose(row *flat.Value, first, n int) []*mach.Value {
	s.point(row)
	at := func(lane int) string {
		return fmt.Sprintf("%d(BX)(%s*1)", first*s.precision.Bytes(), laneRegisters[lane])
	}
	// The shuffles work within halves, so first pair each lane's 16 bytes with those of the lane half a vector on.
	var low, high []*mach.Value
	for lane, half := 0, s.lanes()/2; lane < half; lane++ {
		if n == half {
			low = append(low, s.op("VINSERTF128 $1, "+at(lane+half)+", {0}, {out}", s.op("VBROADCASTF128 "+at(lane)+", {out}")))
			continue
		}
		x, y := s.op("VMOVUPS "+at(lane)+", {out}"), s.op("VMOVUPS "+at(lane+half)+", {out}")
		low, high = append(low, s.binary("VPERM2F128 $0x20,", x, y)), append(high, s.binary("VPERM2F128 $0x31,", x, y))
	}
	return append(s.transposeHalves(low), s.transposeHalves(high)...)
}

func (s *selector) transposeHalves(v []*mach.Value) []*mach.Value {
	interleave := func(kind string, x, y *mach.Value) []*mach.Value {
		return []*mach.Value{s.binary("VUNPCKLP"+kind, x, y), s.binary("VUNPCKHP"+kind, x, y)}
	}
	switch len(v) {
	case 2:
		return interleave("D", v[0], v[1])
	case 4:
		ab, cd := interleave("S", v[0], v[1]), interleave("S", v[2], v[3])
		return append(interleave("D", ab[0], cd[0]), interleave("D", ab[1], cd[1])...)
	}
	return nil
}

// point makes the general registers address a row.
func (s *selector) point(row *flat.Value) {
	if s.rows.pointed == row {
		return
	}
	s.rows.pointed = row
	t, size := row.Table, s.precision.Bytes()
	symbol := "·" + t.Symbol
	if t.Package != s.file.importPath {
		symbol = strings.NewReplacer(".", "·", "/", "∕").Replace(t.Package) + symbol
	}
	base := "LEAQ " + symbol + "(SB), BX"
	if !s.vector {
		s.effect(fmt.Sprintf("VMOVD {0}, AX\nIMUL3Q $%d, AX, AX\n%s\nADDQ AX, BX", t.Width*size, base), s.value(row.Args[0]))
		return
	}
	at, located := s.located[row]
	scratch := "(DX)"
	if located {
		s.effect(fmt.Sprintf("MOVL CX, BX\nANDL $%d, BX", blockVectors*s.lanes()-1))
		scratch += fmt.Sprintf("(BX*%d)", size)
	} else {
		s.effect("VMOVUPS {0}, (DX)", s.offsets(row))
	}
	for lane := range s.lanes() {
		s.effect(fmt.Sprintf("MOVL %d%s, %s", at+lane*size, scratch, laneRegisters[lane]))
	}
	s.effect(base)
}

// offsets returns how many bytes into its table each lane's row starts.
func (s *selector) offsets(row *flat.Value) *mach.Value {
	index, size := s.value(row.Args[0]), row.Table.Width*s.precision.Bytes()
	if size&(size-1) == 0 {
		return s.op(fmt.Sprintf("VPSLLD $%d, {0}, {out}", bits.TrailingZeros(uint(size))), index)
	}
	return s.commutative(either(s.single(), "VPMULLD", "VPMULUDQ"), index, s.integer(int32(size)))
}
