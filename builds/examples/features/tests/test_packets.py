import unittest

from heating.core.messages import Message
from heating.runtime import packets


class PacketTest(unittest.TestCase):
    def test_stream_is_split_anywhere_and_huge_packets_are_skipped(self) -> None:
        sent = [Message("a", b"x" * 300, True), Message("b", bytes(3_000_000)), Message("ü", b"")]
        stream = b"".join(map(packets.publish, sent))
        splitter = packets.Splitter()
        received = [
            packets.read_publish(packet)
            for start in range(0, len(stream), 307)
            for packet in splitter.feed(stream[start : start + 307])
        ]
        self.assertEqual(received, [sent[0], sent[2]])
