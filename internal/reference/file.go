package reference

import (
	"encoding/binary"
	"fmt"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/kernel"
)

// TypeName returns "f32" or "f64".
func TypeName[T kernel.Float]() string {
	if kernel.Single[T]() {
		return "f32"
	}
	return "f64"
}

// FileName returns the name of the file of f's points in precision T.
//
// A file is a sequence of little-endian records. A real one is Parts[0] and the
// Region; a complex one is a whole [Point].
func FileName[T kernel.Float](f catalogue.Function) string {
	return f.Name + "." + TypeName[T]() + ".bin"
}

type realRecord[T kernel.Float] struct {
	Part   Part[T]
	Region Region
}

// Encode returns the content of a file.
func Encode[T kernel.Float](f catalogue.Function, points []Point[T]) ([]byte, error) {
	if f.Complex {
		return binary.Append(nil, binary.LittleEndian, points)
	}
	records := make([]realRecord[T], len(points))
	for i, p := range points {
		records[i] = realRecord[T]{p.Parts[0], p.Region}
	}
	return binary.Append(nil, binary.LittleEndian, records)
}

// Decode reads the content of a file.
func Decode[T kernel.Float](f catalogue.Function, data []byte) ([]Point[T], error) {
	if f.Complex {
		return decode[Point[T]](data)
	}
	records, err := decode[realRecord[T]](data)
	points := make([]Point[T], len(records))
	for i, r := range records {
		points[i] = Point[T]{Parts: [2]Part[T]{r.Part}, Region: r.Region, NormUnit: r.Part.Unit}
	}
	return points, err
}

func decode[Record any](data []byte) ([]Record, error) {
	size := binary.Size(new(Record))
	if len(data) == 0 || len(data)%size != 0 {
		return nil, fmt.Errorf("%d bytes are not whole records of %d", len(data), size)
	}
	records := make([]Record, len(data)/size)
	_, err := binary.Decode(data, binary.LittleEndian, records)
	return records, err
}
