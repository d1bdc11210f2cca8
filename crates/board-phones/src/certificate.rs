//! The certificate, without which a browser lends a page no camera.

use std::io;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, KeyPair};
use tokio_rustls::rustls::pki_types::pem::{self, PemObject};
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{self, ServerConfig, crypto};

use crate::{network, write_private};

/// An iPhone takes no certificate that is valid for more than 825 days.
const VALID_DAYS: u32 = 820;

/// A certificate with its private key.
#[derive(Clone, Debug)]
pub struct Certificate {
    pub(crate) config: Arc<ServerConfig>,
    /// The name that it is for, if it is not one that was made here.
    pub(crate) host: Option<String>,
}

/// Why there is no certificate to serve with.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// A file is missing, or holds no certificate in PEM.
    #[error("cannot read a certificate in PEM from {}", .0.display())]
    Certificate(PathBuf, #[source] pem::Error),
    /// A file is missing, or holds no private key in PEM.
    #[error("cannot read a private key in PEM from {}", .0.display())]
    PrivateKey(PathBuf, #[source] pem::Error),
    /// The key in a file does not belong to the certificate.
    #[error("{} is no key for that certificate", .0.display())]
    Mismatch(PathBuf, #[source] rustls::Error),
    /// A new one cannot be made, or cannot be written to its file.
    #[error("cannot make {}", .0.display())]
    Making(PathBuf, #[source] io::Error),
    /// The file of one that was made here is damaged.
    #[error("delete {} to have another certificate made", .0.display())]
    Damaged(PathBuf, #[source] Box<Self>),
}

fn chain(path: &Path) -> Result<Vec<CertificateDer<'static>>, pem::Error> {
    let chain: Vec<_> = CertificateDer::pem_file_iter(path)?.collect::<Result<_, _>>()?;
    if chain.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(chain) }
}

fn host(certificate: &CertificateDer<'_>) -> Option<String> {
    let certificate = webpki::EndEntityCert::try_from(certificate).ok()?;
    certificate.valid_dns_names().find(|name| !name.contains('*')).map(str::to_owned)
}

/// A new self-signed certificate and its key, in PEM.
fn make() -> Result<String, rcgen::Error> {
    let addresses = network::addresses(Ipv4Addr::UNSPECIFIED.into());
    let names = addresses.iter().map(ToString::to_string).chain(["127.0.0.1".to_owned()]);
    let mut params = CertificateParams::new(names.collect::<Vec<_>>())?;
    params.distinguished_name.push(DnType::CommonName, "Arbiter's desk");
    params.extended_key_usages.push(ExtendedKeyUsagePurpose::ServerAuth);
    let day = Duration::from_hours(24);
    // A phone's clock may be behind.
    let first = SystemTime::now() - day;
    params.not_before = first.into();
    params.not_after = (first + day * VALID_DAYS).into();
    let key = KeyPair::generate()?;
    Ok(params.self_signed(&key)?.pem() + &key.serialize_pem())
}

impl Certificate {
    /// One's own, from files in PEM. Phones are sent to the first name that it is for.
    pub fn read(certificate: &Path, private_key: &Path) -> Result<Self, CertificateError> {
        let chain = chain(certificate)
            .map_err(|cause| CertificateError::Certificate(certificate.to_owned(), cause))?;
        let key = PrivateKeyDer::from_pem_file(private_key)
            .map_err(|cause| CertificateError::PrivateKey(private_key.to_owned(), cause))?;
        let host = host(&chain[0]);
        let provider = Arc::new(crypto::aws_lc_rs::default_provider());
        let config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key))
            .map_err(|cause| CertificateError::Mismatch(private_key.to_owned(), cause))?;
        Ok(Self { config: Arc::new(config), host })
    }

    /// A self-signed one, which is made once and kept in a file. A browser warns of it until it has been accepted.
    pub fn kept(path: &Path) -> Result<Self, CertificateError> {
        if !path.exists() {
            let made = make().map_err(io::Error::other);
            made.and_then(|pem| write_private(path, pem.as_bytes()))
                .map_err(|cause| CertificateError::Making(path.to_owned(), cause))?;
        }
        Self::read(path, path)
            .map_err(|cause| CertificateError::Damaged(path.to_owned(), cause.into()))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn one_s_own_certificate_names_the_host_and_needs_its_key() {
        let folder = tempfile::tempdir().unwrap();
        let [certificate, key, kept] =
            ["club.crt", "club.key", "kept.pem"].map(|name| folder.path().join(name));
        let names = ["*.club.example", "desk.club.example"].map(str::to_owned);
        let own = rcgen::generate_simple_self_signed(names).unwrap();
        fs::write(&certificate, own.cert.pem()).unwrap();
        fs::write(&key, own.signing_key.serialize_pem()).unwrap();
        let host = Certificate::read(&certificate, &key).unwrap().host;
        assert_eq!(host.as_deref(), Some("desk.club.example"));

        assert_eq!(Certificate::kept(&kept).unwrap().host, None);
        let refusal =
            |certificate, key| Certificate::read(certificate, key).unwrap_err().to_string();
        assert!(refusal(&certificate, &kept).contains("is no key for"));
        assert!(refusal(&key, &certificate).starts_with("cannot read a certificate"));
    }
}
