package mqtt

import (
	"bufio"
	"math"
	"net"
	"sync"
	"time"

	"github.com/eclipse/paho.mqtt.golang/packets"
)

const (
	outboxSize   = 4096
	closeTimeout = 700 * time.Millisecond
)

// Session is one connection to the broker. Publish and Close are for a single goroutine.
type Session struct {
	conn      net.Conn
	reader    *bufio.Reader
	keepalive time.Duration
	outbox    chan packets.ControlPacket
	lastID    uint16
	ended     chan struct{}
	endOnce   sync.Once
}

func newSession(conn net.Conn, keepalive time.Duration) *Session {
	return &Session{
		conn:      conn,
		reader:    bufio.NewReader(conn),
		keepalive: keepalive,
		outbox:    make(chan packets.ControlPacket, outboxSize),
		ended:     make(chan struct{}),
	}
}

// Publish sends a message without ever blocking. Retained messages go with QoS 1, since a
// broker may discard others.
func (s *Session) Publish(m Message) {
	p := packets.NewControlPacket(packets.Publish).(*packets.PublishPacket)
	p.TopicName, p.Payload = m.Topic, m.Payload
	if m.Retained {
		p.Retain, p.Qos, p.MessageID = true, 1, s.nextID()
	}
	s.send(p)
}

// Close sends what is waiting and disconnects, so that the will is not published.
func (s *Session) Close() {
	s.send(packets.NewControlPacket(packets.Disconnect))
	select {
	case <-s.ended: // the broker has read it all and hung up
	case <-time.After(closeTimeout):
		s.end()
	}
}

func (s *Session) nextID() uint16 {
	s.lastID = s.lastID%math.MaxUint16 + 1
	return s.lastID
}

func (s *Session) send(p packets.ControlPacket) {
	select {
	case s.outbox <- p:
	default: // the broker has stopped reading
		s.end()
	}
}

func (s *Session) end() {
	s.endOnce.Do(func() {
		close(s.ended)
		go s.conn.Close() // with TLS this can block
	})
}

// write sends the outbox and the pings until the session ends.
func (s *Session) write() {
	ping := time.NewTicker(s.keepalive / 2)
	defer ping.Stop()
	for {
		var p packets.ControlPacket
		select {
		case p = <-s.outbox:
		case <-ping.C:
			p = packets.NewControlPacket(packets.Pingreq)
		case <-s.ended:
			return
		}
		if p.Write(s.conn) != nil {
			s.end()
			return
		}
	}
}

// serve delivers messages until the connection fails or falls silent (G13).
func (s *Session) serve(deliver func(Message)) error {
	defer s.end()
	for {
		packet, err := s.read(s.keepalive * 3 / 2)
		if err != nil {
			return err
		}
		if p, ok := packet.(*packets.PublishPacket); ok {
			deliver(messageOf(p))
		}
	}
}

func (s *Session) read(timeout time.Duration) (packets.ControlPacket, error) {
	if err := s.conn.SetReadDeadline(time.Now().Add(timeout)); err != nil {
		return nil, err
	}
	return packets.ReadPacket(s.reader)
}

func messageOf(p *packets.PublishPacket) Message {
	return Message{Topic: p.TopicName, Payload: p.Payload, Retained: p.Retain}
}
