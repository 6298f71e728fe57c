package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// blockBytes is the most that is read at once, and so the limit on the length of a line.
	blockBytes = 1 << 20
	// pieceBytes is the least text that is worth another core.
	pieceBytes = 16 << 10
)

// stream evaluates each row of in. It answers what has arrived before it waits
// for more, and it stops at the first bad row with all earlier results written.
func stream[T float32 | float64](in io.Reader, out io.Writer, l *layout, run func(dst, x []T) error) error {
	blocks := bufio.NewScanner(decoded(in))
	blocks.Buffer(make([]byte, blockBytes), blockBytes)
	blocks.Split(wholeLines)
	pieces, line := make([]piece[T], runtime.GOMAXPROCS(0)), 1
	for blocks.Scan() {
		var workers sync.WaitGroup
		block := blocks.Bytes()
		used := pieces[:min(len(pieces), 1+len(block)/pieceBytes)]
		for i := range used {
			end := len(block)
			if i+1 < len(used) {
				end, _, _ = wholeLines(block[:len(block)/(len(used)-i)], false)
			}
			text := block[:end]
			block = block[end:]
			workers.Go(func() { used[i].evaluate(string(text), l, run) })
		}
		workers.Wait()
		for _, p := range used {
			if err := writeAll(out, p.results); err != nil {
				return err
			}
			if line += p.lines; p.err != nil {
				return fmt.Errorf("line %d: %w", line, p.err)
			}
		}
	}
	if errors.Is(blocks.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: longer than the limit of %d bytes", line, blockBytes)
	}
	return blocks.Err()
}

// decoded returns in as UTF-8, going by its byte order mark if it has one.
func decoded(in io.Reader) io.Reader {
	// The decoder waits for three bytes, which would hold back the answer to a first row such as "1".
	buffered := bufio.NewReader(in)
	if first, _ := buffered.Peek(1); len(first) == 1 && first[0] < utf8.RuneSelf {
		return buffered
	}
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
}

// wholeLines is a [bufio.SplitFunc] for all the complete lines in data. They end in LF, CRLF or CR.
func wholeLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := len(data)
	if !atEOF {
		// A final CR may be the first half of a CRLF.
		end = bytes.LastIndexAny(bytes.TrimSuffix(data, []byte("\r")), "\r\n") + 1
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

// A piece is what one core makes of some lines.
type piece[T float32 | float64] struct {
	x       []T
	results []byte
	lines   int   // the lines that were read
	err     error // of the line after those
}

func (p *piece[T]) evaluate(text string, l *layout, run func(dst, x []T) error) {
	p.x, p.results, p.lines, p.err = p.x[:0], p.results[:0], 0, nil
	for ; text != ""; p.lines++ {
		var row string
		row, text = cutLine(text)
		if p.x, p.err = appendRow(p.x, l, row); p.err != nil {
			break
		}
	}
	var err error
	if p.results, err = appendResults(p.results, l, p.x, run); err != nil {
		p.lines, p.err = 0, err
	}
}

func cutLine(text string) (line, rest string) {
	for i := range len(text) {
		switch {
		case text[i] > '\r':
		case text[i] == '\r' && i+1 < len(text) && text[i+1] == '\n':
			return text[:i], text[i+2:]
		case text[i] == '\r' || text[i] == '\n':
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}
