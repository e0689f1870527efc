package testbed

import (
	"bytes"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Proxy passes TCP connections on loopback to a server.
type Proxy struct {
	Address      string
	RequestsLost atomic.Int32
	RepliesLost  atomic.Int32

	requestToLose, replyToLose marker
	links                      sync.Map
}

// marker picks out the next request that holds a text.
type marker struct{ text atomic.Pointer[string] }

func (m *marker) takes(request []byte) bool {
	text := m.text.Load()
	return text != nil && bytes.Contains(request, []byte(*text)) && m.text.CompareAndSwap(text, nil)
}

type link struct {
	client, server   net.Conn
	doomed, silenced atomic.Bool
}

func (l *link) close() {
	l.client.Close()
	l.server.Close()
}

// NewProxy starts a proxy that lasts as long as the test.
func NewProxy(t *testing.T, upstream string) *Proxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	proxy := &Proxy{Address: listener.Addr().String()}
	t.Cleanup(func() {
		listener.Close()
		proxy.Cut()
	})
	go proxy.accept(listener, upstream)
	return proxy
}

// LoseNextReplyTo delivers the next request that holds this text, and hangs up in place of its reply.
func (p *Proxy) LoseNextReplyTo(text string) { p.replyToLose.text.Store(&text) }

// LoseNextRequest hangs up in place of delivering the next request that holds this text.
func (p *Proxy) LoseNextRequest(text string) { p.requestToLose.text.Store(&text) }

// Cut closes the present connections.
func (p *Proxy) Cut() {
	for each := range p.links.Range {
		each.(*link).close()
	}
}

// GoSilent keeps the present connections open, and passes nothing more along them.
func (p *Proxy) GoSilent() {
	for each := range p.links.Range {
		each.(*link).silenced.Store(true)
	}
}

func (p *Proxy) accept(listener net.Listener, upstream string) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		server, err := net.Dial("tcp", upstream)
		if err != nil {
			client.Close()
			continue
		}
		l := &link{client: client, server: server}
		p.links.Store(l, nil)
		go p.pump(l, client, server)
		go p.pump(l, server, client)
	}
}

func (p *Proxy) pump(l *link, source, sink net.Conn) {
	defer l.close()
	buffer := make([]byte, 1<<16)
	for {
		size, err := source.Read(buffer)
		if err != nil {
			return
		}
		data := buffer[:size]
		if source == l.client && p.requestToLose.takes(data) {
			p.RequestsLost.Add(1)
			return
		}
		if source == l.client && p.replyToLose.takes(data) {
			l.doomed.Store(true)
		} else if source == l.server && l.doomed.Load() {
			// Give the server time to act on the request, whatever this reply was for.
			time.Sleep(200 * time.Millisecond)
			p.RepliesLost.Add(1)
			return
		}
		if !l.silenced.Load() {
			if _, err := sink.Write(data); err != nil {
				return
			}
		}
	}
}
