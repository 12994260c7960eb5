package statedir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"time"
)

const (
	socketName    = "heating-status.sock"
	statusTimeout = 2 * time.Second
	socketCheck   = 500 * time.Millisecond
)

// ServeStatus hands the result of document to everyone who connects to the status socket, for
// as long as the process lives. A socket that is lost, or cannot be made yet, is made later.
// The caller must hold the Lock.
func ServeStatus(dir string, document func() []byte) {
	listener, err := listen(dir)
	if err != nil {
		log.Printf("cannot make the status socket, will keep trying: %v", err)
	}
	go func() {
		for {
			if listener != nil {
				serveUntilLost(listener, filepath.Join(dir, socketName), document)
			}
			time.Sleep(socketCheck)
			listener, _ = listen(dir)
		}
	}()
}

// QueryStatus asks the controller that runs in dir for its status document.
func QueryStatus(dir string) ([]byte, error) {
	var conn net.Conn
	err := inside(dir, func() (err error) {
		conn, err = net.DialTimeout("unix", socketName, statusTimeout)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("no controller is running in %s: %w", dir, err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(statusTimeout))
	document, err := io.ReadAll(conn)
	if err != nil || !json.Valid(document) {
		return nil, errors.New("the controller did not answer")
	}
	return document, nil
}

func listen(dir string) (listener *net.UnixListener, err error) {
	err = inside(dir, func() error {
		if err := os.RemoveAll(socketName); err != nil {
			return err
		}
		listener, err = net.ListenUnix("unix", &net.UnixAddr{Name: socketName, Net: "unix"})
		return err
	})
	return listener, err
}

func serveUntilLost(listener *net.UnixListener, path string, document func() []byte) {
	defer listener.Close()
	for {
		_ = listener.SetDeadline(time.Now().Add(socketCheck))
		conn, err := listener.Accept()
		if err == nil {
			go answer(conn, document)
		} else if _, lost := os.Lstat(path); lost != nil || !os.IsTimeout(err) {
			return
		}
	}
}

func answer(conn net.Conn, document func() []byte) {
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(statusTimeout))
	_, _ = conn.Write(document()) // a failure is the client's to report
}

// inside makes dir the working folder and runs f, since the whole path may be too long for a
// socket address. Every other path in the program is absolute.
func inside(dir string, f func() error) error {
	if err := os.Chdir(dir); err != nil {
		return err
	}
	return f()
}
