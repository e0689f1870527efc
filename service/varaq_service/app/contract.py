"""The protos with their comments and JSON names, which the generated classes do not keep."""

from collections.abc import Iterator
from functools import cache
from importlib import resources

from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet

# Where a SourceCodeInfo path finds each kind of definition, and then its members.
_KINDS = (("message_type", 4, "field"), ("enum_type", 5, "value"), ("service", 6, "method"))
_MEMBERS = 2


def comment(full_name: str) -> str:
    """The comment on a definition such as `varaq.v1.State`, or on `varaq.v1.State.version`."""
    return _comments()[full_name]


def files() -> dict[str, FileDescriptorProto]:
    data = (resources.files(__package__) / "contract.binpb").read_bytes()
    return {file.name: file for file in FileDescriptorSet.FromString(data).file}


@cache
def _comments() -> dict[str, str]:
    comments = {}
    for file in files().values():
        texts = {tuple(at.path): at.leading_comments for at in file.source_code_info.location}
        for name, path in _definitions(file):
            comments[f"{file.package}.{name}"] = " ".join(texts[path].split())
    return comments


def _definitions(file: FileDescriptorProto) -> Iterator[tuple[str, tuple[int, ...]]]:
    for kind, number, members in _KINDS:
        for index, definition in enumerate(getattr(file, kind)):
            yield definition.name, (number, index)
            for position, member in enumerate(getattr(definition, members)):
                yield f"{definition.name}.{member.name}", (number, index, _MEMBERS, position)
