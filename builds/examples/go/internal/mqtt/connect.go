package mqtt

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"time"

	"github.com/eclipse/paho.mqtt.golang/packets"
)

const (
	connectTimeout   = 2 * time.Second
	subscribeTimeout = 5 * time.Second
	topicsPerPacket  = 100
	subscribeRefused = 0x80
)

func connect(ctx context.Context, opts Options) (*Session, []Message, error) {
	conn, err := dial(ctx, opts)
	if err != nil {
		return nil, nil, err
	}
	s := newSession(conn, opts.Keepalive)
	var backlog []Message
	if err = s.logIn(opts); err == nil {
		go s.write()
		backlog, err = s.subscribe(opts.Topics)
	}
	if err != nil {
		s.end()
		return nil, nil, err
	}
	return s, backlog, nil
}

func dial(ctx context.Context, opts Options) (net.Conn, error) {
	dialer := &net.Dialer{Timeout: connectTimeout}
	if !opts.TLS {
		return dialer.DialContext(ctx, "tcp", opts.Address)
	}
	trust := &tls.Config{}
	if opts.CAFile != "" {
		pem, err := os.ReadFile(opts.CAFile)
		if err != nil {
			return nil, fmt.Errorf("ca_file: %w", err)
		}
		trust.RootCAs = x509.NewCertPool()
		if !trust.RootCAs.AppendCertsFromPEM(pem) {
			return nil, errors.New("ca_file holds no certificate")
		}
	}
	return (&tls.Dialer{NetDialer: dialer, Config: trust}).DialContext(ctx, "tcp", opts.Address)
}

func (s *Session) logIn(opts Options) error {
	p := packets.NewControlPacket(packets.Connect).(*packets.ConnectPacket)
	p.ProtocolName, p.ProtocolVersion = "MQTT", 4
	p.ClientIdentifier, p.CleanSession = opts.ClientID, true
	p.Keepalive = uint16(opts.Keepalive / time.Second)
	p.WillFlag, p.WillQos, p.WillRetain = true, 1, opts.Will.Retained
	p.WillTopic, p.WillMessage = opts.Will.Topic, opts.Will.Payload
	if opts.Username != "" {
		p.UsernameFlag, p.Username = true, opts.Username
		p.PasswordFlag, p.Password = opts.Password != "", []byte(opts.Password)
	}
	if err := p.Write(s.conn); err != nil {
		return err
	}
	reply, err := s.read(connectTimeout)
	if err != nil {
		return err
	}
	ack, ok := reply.(*packets.ConnackPacket)
	if !ok {
		return errors.New("unexpected answer to CONNECT")
	}
	if ack.ReturnCode != packets.Accepted {
		return fmt.Errorf("refused with code %d (%s)", ack.ReturnCode, packets.ConnackReturnCodes[ack.ReturnCode])
	}
	return nil
}

// subscribe uses QoS 0, which keeps messages in order, and on a clean session loses no more
// than QoS 1. It ends with a ping: the answer to that comes after the retained messages, so an
// open window is known before the first request goes out.
func (s *Session) subscribe(topics []string) ([]Message, error) {
	acks := 0
	for batch := range slices.Chunk(topics, topicsPerPacket) {
		p := packets.NewControlPacket(packets.Subscribe).(*packets.SubscribePacket)
		p.MessageID, p.Topics, p.Qoss = s.nextID(), batch, make([]byte, len(batch))
		s.send(p)
		acks++
	}
	var backlog []Message
	for {
		packet, err := s.read(subscribeTimeout)
		if err != nil {
			return nil, err
		}
		switch p := packet.(type) {
		case *packets.PublishPacket:
			backlog = append(backlog, messageOf(p))
		case *packets.SubackPacket:
			if slices.Contains(p.ReturnCodes, subscribeRefused) {
				return nil, errors.New("a subscription was refused")
			}
			if acks--; acks == 0 {
				s.send(packets.NewControlPacket(packets.Pingreq))
			}
		case *packets.PingrespPacket:
			if acks == 0 {
				return backlog, nil
			}
		}
	}
}
